"""How results look: figure style, typesetting, pages and display names."""
