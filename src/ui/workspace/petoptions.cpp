#include "ui/workspace/petoptions.h"

namespace cere::ui {

PetOptions::PetOptions(BrokerLink& link, const SettingStore& store) : m_link(link), m_store(store) {
    connect(&link, &BrokerLink::changed, this, &PetOptions::changed);
    connect(&store, &SettingStore::changed, this, &PetOptions::changed);
}

void PetOptions::resize(int steps) {
    constexpr qint64 percentPerStep = 25;
    const auto& spec = settings::petSize.spec;
    set(settings::petSize, std::clamp(size() + (steps * percentPerStep), spec.min, spec.max));
}

void PetOptions::set(const settings::AnySetting& setting, const QJsonValue& value) {
    m_link.client().call(protocol::setSetting, {.key = setting.key(), .value = value});
}

} // namespace cere::ui
