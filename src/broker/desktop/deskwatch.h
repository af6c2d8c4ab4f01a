#pragma once

#include "broker/desktop/windows.h"

#include <QSet>

class QProcess;

namespace cere::desktop {

/// Reports changes of windows, volume and media, but only while some client watches.
class DeskWatch : public QObject {
    Q_OBJECT
public:
    explicit DeskWatch(const Windows& windows) : m_windows(windows) {}

    /// A client also stops watching when it is destroyed.
    void setWatching(QObject* client, bool watching);

signals:
    void changed(const cere::protocol::DeskChange& change);

private:
    void start();
    QProcess* follow(const QString& program, const QStringList& arguments);
    void note(protocol::DeskPart part);

    const Windows& m_windows;
    QSet<const QObject*> m_clients;
    QList<protocol::DeskPart> m_unreported;
    std::unique_ptr<QObject> m_sources; ///< The parent of all that listens.
};

} // namespace cere::desktop
