"""From text and files to exact values. Nothing that is read is ever executed."""
