#pragma once

#include "base/async.h"

namespace cere {
class Keys;
class Settings;
} // namespace cere

namespace cere::phone {

/// Tells an ntfy topic that something needs the user, and never what.
class Alerts : public QObject {
    Q_OBJECT
public:
    Alerts(const Settings& settings, Keys& keys);

    /// Sends `text` after a moment, unless the user has seen to the matter by then.
    Task<> raise(QString text, std::function<bool()> stillMatters);
    Task<Result<void>> send(QString text);
    /// Where tapping an alert leads.
    void setDestination(const QString& url) { m_destination = url; }

    bool hasKey() const;
    /// Why the latest alert was not sent.
    const QString& problem() const { return m_problem; }

signals:
    void changed();

private:
    const Settings& m_settings;
    Keys& m_keys;
    QHash<QString, QList<std::function<bool()>>>
        m_waiting; ///< By text, so that several at once make one alert.
    QString m_destination;
    QString m_problem;
};

} // namespace cere::phone
