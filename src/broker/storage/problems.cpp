#include "broker/storage/problems.h"

namespace cere {

void Problems::raise(const QString& id, const QString& message) {
    auto known = std::ranges::find(m_problems, id, &protocol::Problem::id);
    if (known == m_problems.end())
        m_problems.append({.id = id, .message = message});
    else if (std::exchange(known->message, message) == message)
        return;
    qWarning().noquote() << message;
    emit changed(m_problems);
}

void Problems::clear(const QString& id) {
    if (m_problems.removeIf([&](const auto& problem) { return problem.id == id; }) > 0)
        emit changed(m_problems);
}

} // namespace cere
