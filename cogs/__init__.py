"""One module for each slash-command group, and the Discord glue that they share."""
