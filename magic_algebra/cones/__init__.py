"""The bodies on whole numbers from 0 up: how many have each line sum, and which generate them all."""
