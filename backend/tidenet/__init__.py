"""Find modules and time-varying networks in time-course data."""
