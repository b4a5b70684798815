"""What happens on a recorded or mocked-up screen."""
