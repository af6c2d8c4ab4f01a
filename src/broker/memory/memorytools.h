#pragma once

#include <QString>

namespace cere {
class ToolRegistry;
}

namespace cere::memory {

class Forgetter;
class Recaller;
class Vault;

/// Each works on the caller's own project, and a cloud caller never reaches what is local-only.
void addMemoryTools(ToolRegistry& tools, Vault& vault, Recaller& recaller, Forgetter& forgetter);

/// Whether a transcript's line stands for a call of one of them.
bool isMemoryTool(const QString& summary);

} // namespace cere::memory
