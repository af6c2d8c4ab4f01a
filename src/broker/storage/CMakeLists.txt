cere_module(cere_storage LINKS cere_protocol cere_sql)
