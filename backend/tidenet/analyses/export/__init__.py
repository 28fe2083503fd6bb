"""From a run or an uploaded network to a file for another program."""
