#pragma once

#include "base/sql/database.h"
#include "protocol/settingspec.h"

namespace cere {

namespace rpc {
class Server;
}

/// The values of the declared settings.
class Settings : public QObject {
    Q_OBJECT
public:
    explicit Settings(sql::Database& database) : m_database(database) {}

    Result<void> load();

    template <class T>
    T get(const settings::Setting<T>& setting) const {
        return valueOf(setting).toVariant().template value<T>();
    }

    QList<protocol::SettingInfo> list() const;
    Result<protocol::SettingInfo> describe(const protocol::SettingRef& ref) const;
    Task<Result<protocol::SettingInfo>> set(protocol::SetSettingParams params);
    Task<Result<protocol::SettingInfo>> reset(protocol::SettingRef ref);

signals:
    void changed(const cere::protocol::SettingInfo& setting);

private:
    QJsonValue valueOf(const settings::AnySetting& setting) const;
    /// With no value, the setting follows its default again.
    Task<Result<protocol::SettingInfo>> store(settings::AnySetting setting, std::optional<QJsonValue> value);

    sql::Database& m_database;
    QJsonObject m_chosen;
};

void serve(rpc::Server& server, Settings& settings);

} // namespace cere
