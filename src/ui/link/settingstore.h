#pragma once

#include "protocol/settingspec.h"
#include "ui/link/brokerlink.h"

namespace cere::ui {

/// The broker's settings, with their declarations.
class SettingStore : public QObject {
    Q_OBJECT
public:
    explicit SettingStore(BrokerLink& link);

    const QList<protocol::SettingInfo>& all() const { return m_all; }

    /// The default, until the broker has answered.
    template <class T>
    T get(const settings::Setting<T>& setting) const {
        return valueOf(setting).toVariant().template value<T>();
    }

signals:
    void changed();

private:
    QJsonValue valueOf(const settings::AnySetting& setting) const;

    QList<protocol::SettingInfo> m_all;
};

} // namespace cere::ui
