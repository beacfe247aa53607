"""Commands for the kit's authors."""
