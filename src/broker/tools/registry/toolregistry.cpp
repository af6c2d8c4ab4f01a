#include "broker/tools/registry/toolregistry.h"

namespace cere {

const ToolRegistry::Tool* ToolRegistry::find(const QString& name) const {
    const auto found = m_tools.find(name);
    return found == m_tools.end() ? nullptr : &found->second;
}

Task<Result<Plan>> ToolRegistry::ready(Result<Plan> plan) {
    co_return plan;
}

void ToolRegistry::insert(Tool tool) {
    const QString name = QLatin1StringView{tool.spec.name};
    Q_ASSERT(!m_tools.contains(name));
    m_tools.emplace(name, std::move(tool));
}

} // namespace cere
