#include "ui/tray/tray.h"

#include "base/result.h"

#include <QDBusMessage>
#include <QtEndian>

namespace cere::ui {
namespace {

constexpr auto watcherName = "org.kde.StatusNotifierWatcher"_L1;

} // namespace

bool Tray::isPossible() {
    if (const auto address = qEnvironmentVariable("DBUS_SESSION_BUS_ADDRESS"); !address.isEmpty())
        return address != "disabled:"_L1;
    return QFile::exists(qEnvironmentVariable("XDG_RUNTIME_DIR") + "/bus"_L1);
}

/// It has a connection of its own, because a tray drops an icon only when its connection ends.
Tray::Tray(Parts parts)
    : m_parts(std::move(parts)),
      m_menu(m_parts.menu),
      m_bus(QDBusConnection::connectToBus(QDBusConnection::SessionBus, u"tray"_s)),
      m_watcher(watcherName, m_bus, QDBusServiceWatcher::WatchForRegistration) {
    registerDBusStruct<TrayPixmap>();
    m_bus.registerObject(u"/StatusNotifierItem"_s, this, QDBusConnection::ExportAllContents);
    m_bus.registerObject(menuPath().path(), &m_menu, QDBusConnection::ExportAllContents);
    connect(&m_watcher, &QDBusServiceWatcher::serviceRegistered, this, &Tray::announce);
    announce();
}

Tray::~Tray() {
    QDBusConnection::disconnectFromBus(m_bus.name());
}

void Tray::announce() {
    auto call = QDBusMessage::createMethodCall(watcherName, u"/StatusNotifierWatcher"_s, watcherName,
                                               u"RegisterStatusNotifierItem"_s);
    call.setAutoStartService(false);
    m_bus.send(call << m_bus.baseService());
}

QString Tray::status() const {
    return m_needsAttention ? u"NeedsAttention"_s : u"Active"_s;
}

void Tray::setNeedsAttention(bool needed) {
    if (std::exchange(m_needsAttention, needed) != needed)
        emit NewStatus(status());
}

QList<TrayPixmap> Tray::pixmaps() const {
    const auto image = m_parts.icon(64).convertToFormat(QImage::Format_ARGB32);
    QByteArray pixels{image.sizeInBytes(), Qt::Uninitialized};
    qToBigEndian<quint32>(image.constBits(), image.sizeInBytes() / 4, pixels.data());
    return {{.width = image.width(), .height = image.height(), .pixels = pixels}};
}

} // namespace cere::ui
