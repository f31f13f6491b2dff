"""False alarms of IQR fences on clean data, as the dimension grows."""
