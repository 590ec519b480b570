"""The Discord glue that all cogs share."""
