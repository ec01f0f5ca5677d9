// pipeline: builtin.module(func.func(symbol-dce))
func.func private @no_table()
