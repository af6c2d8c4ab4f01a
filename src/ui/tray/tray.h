#pragma once

#include "ui/tray/traymenu.h"

#include <QDBusConnection>
#include <QDBusObjectPath>
#include <QDBusServiceWatcher>
#include <QImage>

namespace cere::ui {

struct TrayPixmap {
    using IsDBusStruct = void;
    int width = 0;
    int height = 0;
    QByteArray pixels; ///< ARGB, in network byte order.
};

/// Cere's icon in the tray, as a StatusNotifierItem. It is there for as long as this lives, and comes back
/// when the bar restarts.
class Tray : public QObject {
    Q_OBJECT
    Q_CLASSINFO("D-Bus Interface", "org.kde.StatusNotifierItem")
    Q_PROPERTY(QString Category READ category CONSTANT)
    Q_PROPERTY(QString Id READ id CONSTANT)
    Q_PROPERTY(QString Title READ title CONSTANT)
    Q_PROPERTY(QString Status READ status CONSTANT)
    Q_PROPERTY(QString IconName READ iconName CONSTANT)
    Q_PROPERTY(QList<cere::ui::TrayPixmap> IconPixmap READ pixmaps CONSTANT)
    Q_PROPERTY(QList<cere::ui::TrayPixmap> AttentionIconPixmap READ pixmaps CONSTANT)
    Q_PROPERTY(bool ItemIsMenu READ isMenu CONSTANT)
    Q_PROPERTY(QDBusObjectPath Menu READ menuPath CONSTANT)
public:
    struct Parts {
        std::function<QImage(int pixels)> icon;
        std::function<void()> activate;
        QList<TrayMenu::Entry> menu;
    };

    /// Whether there is a session bus. Without an address, D-Bus would start one.
    static bool isPossible();

    explicit Tray(Parts parts);
    ~Tray() override;
    Q_DISABLE_COPY_MOVE(Tray)

    void setNeedsAttention(bool needed);

    static QString category() { return QStringLiteral("ApplicationStatus"); }
    static QString id() { return QStringLiteral("cere"); }
    static QString title() { return QStringLiteral("Cere"); }
    QString status() const;
    static QString iconName() { return {}; }
    QList<TrayPixmap> pixmaps() const;
    static bool isMenu() { return false; }
    static QDBusObjectPath menuPath() { return QDBusObjectPath{"/MenuBar"}; }

    // NOLINTBEGIN(readability-identifier-naming): the interface's own names.
public slots:
    void Activate(int /*x*/, int /*y*/) const { m_parts.activate(); }

signals:
    void NewIcon();
    void NewStatus(const QString& status);
    // NOLINTEND(readability-identifier-naming)

private:
    void announce();

    Parts m_parts;
    TrayMenu m_menu;
    QDBusConnection m_bus;
    QDBusServiceWatcher m_watcher;
    bool m_needsAttention = false;
};

} // namespace cere::ui
