"""From the bytes of a scan or a photo to straightened pages and their crops."""
