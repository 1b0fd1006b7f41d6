"""The neural network that guides the beam. Its estimates prove nothing."""
