"""All that the table can be told to do, and a command as it arrives."""
