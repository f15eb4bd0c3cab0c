"""What the asks are built on, and what a domain hands to them."""
