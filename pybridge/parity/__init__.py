"""How a method's R counterpart is run, and compared with the native engine. It knows no method."""
