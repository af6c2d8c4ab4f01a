find_library(CERE_STEMMER stemmer REQUIRED)
cere_module(cere_memory_search LINKS cere_base ${CERE_STEMMER})
