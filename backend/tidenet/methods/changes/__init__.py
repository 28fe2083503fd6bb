"""Which variables change over time: moderated F-tests on natural splines."""
