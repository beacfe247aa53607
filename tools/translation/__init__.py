"""The Japanese edition: finding the English texts, keeping their catalogues, and using them."""
