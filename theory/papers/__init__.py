"""The bundled papers, written with the interface that users get."""
