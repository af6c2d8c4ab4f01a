find_library(CERE_STEMMER stemmer REQUIRED)
cere_module(cere_memory_search LINKS ${CERE_STEMMER})
