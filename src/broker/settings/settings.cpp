#include "broker/settings/settings.h"

#include "base/text.h"
#include "protocol/allsettings.h"
#include "protocol/rpc/server.h"

namespace cere {
namespace {

Result<settings::AnySetting> declarationOf(const QString& key) {
    for (const auto& setting : settings::all()) {
        if (key.trimmed().compare(setting.key(), Qt::CaseInsensitive) == 0)
            return setting;
    }
    return fail(ErrorCode::NotFound,
                u"There is no setting “%1”. `cere config list` shows them all."_s.arg(text::elided(key, 80)));
}

} // namespace

Result<void> Settings::load() {
    const auto stored = m_database.runNow([](sql::Connection& connection) {
        return connection.text("SELECT json_group_object(key, json(value)) FROM settings");
    });
    if (!stored)
        return fail(stored.error());
    m_chosen = QJsonDocument::fromJson(stored->toUtf8()).object();
    return {};
}

QJsonValue Settings::valueOf(const settings::AnySetting& setting) const {
    return m_chosen.contains(setting.key()) ? m_chosen[setting.key()] : setting.defaultValue();
}

QList<protocol::SettingInfo> Settings::list() const {
    QList<protocol::SettingInfo> all;
    for (const auto& setting : settings::all())
        all.append(setting.describe(valueOf(setting)));
    return all;
}

Result<protocol::SettingInfo> Settings::describe(const protocol::SettingRef& ref) const {
    const auto setting = declarationOf(ref.key);
    if (!setting)
        return fail(setting.error());
    return setting->describe(valueOf(*setting));
}

Task<Result<protocol::SettingInfo>> Settings::set(protocol::SetSettingParams params) {
    const auto setting = declarationOf(params.key);
    const auto value = setting ? setting->accept(params.value, valueOf(*setting)) : fail(setting.error());
    if (!value)
        co_return fail(value.error());
    co_return co_await store(*setting, *value);
}

Task<Result<protocol::SettingInfo>> Settings::reset(protocol::SettingRef ref) {
    const auto setting = declarationOf(ref.key);
    if (!setting)
        co_return fail(setting.error());
    co_return co_await store(*setting, std::nullopt);
}

Task<Result<protocol::SettingInfo>> Settings::store(settings::AnySetting setting,
                                                    std::optional<QJsonValue> value) {
    const QString key = setting.key();
    const auto written = co_await m_database.write([key, value](sql::Connection& connection) {
        if (value)
            connection.execute("REPLACE INTO settings VALUES (?, ?)",
                               {key, QString::fromUtf8(json::serialise(*value))});
        else
            connection.execute("DELETE FROM settings WHERE key = ?", {key});
    });
    if (!written)
        co_return fail(written.error());

    m_chosen.insert(key, value.value_or(QJsonValue::Undefined));
    const auto info = setting.describe(valueOf(setting));
    emit changed(info);
    co_return info;
}

void serve(rpc::Server& server, Settings& settings) {
    server.add(protocol::listSettings, std::bind_front(&Settings::list, &settings));
    server.add(protocol::getSetting, std::bind_front(&Settings::describe, &settings));
    server.add(protocol::setSetting, std::bind_front(&Settings::set, &settings));
    server.add(protocol::resetSetting, std::bind_front(&Settings::reset, &settings));
    server.forward(protocol::settingChanged, &settings, &Settings::changed);
}

} // namespace cere
