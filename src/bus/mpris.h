#pragma once

#include "protocol/desk.h"

#include <QDBusConnection>

namespace cere::mpris {

/// A player that does not answer in time is left out.
QList<protocol::Player> players(const QDBusConnection& bus);

Result<void> press(const QDBusConnection& bus, const QString& player, protocol::MediaAction action);

/// Prints an empty line whenever a player comes, goes or changes.
class Watcher : public QObject {
    Q_OBJECT
public:
    explicit Watcher(QDBusConnection bus);

private slots:
    void report();
};

} // namespace cere::mpris
