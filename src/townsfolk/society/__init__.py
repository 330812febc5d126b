"""Goods, promises, regard and offices: the rules that keep the books. No model and no I/O."""
