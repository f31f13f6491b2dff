"""Bhutada and Velicheti: IQR fences and anti-hubs in high dimensions."""
