"""`detect`: ranks the rows of a user's table, flags the outliers and explains them."""
