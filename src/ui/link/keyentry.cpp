#include "ui/link/keyentry.h"

namespace cere::ui {

void KeyEntry::save(const QString& key) {
    m_link.client().call(protocol::setKey, {.provider = m_provider, .key = {key}}, this,
                         std::bind_front(&KeyEntry::conclude, this));
}

void KeyEntry::remove() {
    m_link.client().call(protocol::removeKey, {.provider = m_provider}, this,
                         std::bind_front(&KeyEntry::conclude, this));
}

void KeyEntry::conclude(const Result<protocol::SavedKey>& outcome) {
    m_error = outcome ? QString{} : outcome.error().message;
    emit errorChanged();
    if (outcome)
        emit accepted();
}

} // namespace cere::ui
