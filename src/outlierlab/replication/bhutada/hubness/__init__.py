"""Hubs and anti-hubs in uniform and real data as the dimension grows (claim B2)."""
