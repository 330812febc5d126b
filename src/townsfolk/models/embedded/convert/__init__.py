"""Safetensors into 8 bits: a network for OpenVINO, or a GGUF file for llama.cpp."""
