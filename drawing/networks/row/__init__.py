"""What the figures of heat and of tanks share: places in a row, and the paths between them."""
