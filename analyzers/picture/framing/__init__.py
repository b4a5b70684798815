"""Where the subject and the empty room are, from the picture model's patches."""
