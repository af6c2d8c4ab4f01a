#pragma once

#include "broker/memory/store/tables.h"

#include <stop_token>

/// Memory as JSON Lines, a passage to a line.
namespace cere::memory {

/// Takes in every row or none. An error names its line.
Result<protocol::MemoryCount> importFile(Connection& db, const protocol::MemoryFile& file,
                                         const std::stop_token& stop);
Result<protocol::MemoryCount> exportFile(Connection& db, const protocol::MemoryFile& file);

} // namespace cere::memory
