#include "ui/link/settingstore.h"

namespace cere::ui {

using protocol::SettingInfo;

SettingStore::SettingStore(BrokerLink& link) {
    connect(&link, &BrokerLink::synchronised, this, [this](const protocol::Snapshot& snapshot) {
        m_all = snapshot.settings;
        emit changed();
    });
    link.client().on(protocol::settingChanged, this, [this](const SettingInfo& setting) {
        std::ranges::replace(m_all, setting.key, setting, &SettingInfo::key);
        emit changed();
    });
}

QJsonValue SettingStore::valueOf(const settings::AnySetting& setting) const {
    const auto known = std::ranges::find(m_all, QString{setting.key()}, &SettingInfo::key);
    return known == m_all.end() ? setting.defaultValue() : known->value;
}

} // namespace cere::ui
