#include "bus/attention.h"

#include <QDBusMessage>
#include <QDBusReply>
#include <QDBusUnixFileDescriptor>
#include <QSocketNotifier>
#include <QStandardPaths>

#include <iostream>

#include <unistd.h>

namespace cere::attention {
namespace {

constexpr auto notifications = "org.freedesktop.Notifications"_L1;
constexpr auto notificationsPath = "/org/freedesktop/Notifications"_L1;

QDBusMessage notificationCall(const QString& method) {
    return QDBusMessage::createMethodCall(notifications, notificationsPath, notifications, method);
}

void runUntilInputCloses() {
    const QSocketNotifier input{STDIN_FILENO, QSocketNotifier::Read};
    QObject::connect(&input, &QSocketNotifier::activated, [] { QCoreApplication::exit(); });
    QCoreApplication::exec();
}

/// For servers that play no sounds, such as mako and dunst.
void playSound() {
    const auto file = QStandardPaths::locate(QStandardPaths::GenericDataLocation,
                                             u"sounds/freedesktop/stereo/complete.oga"_s);
    QProcess player;
    player.setProgram(u"pw-play"_s);
    player.setArguments({file});
    player.setStandardOutputFile(QProcess::nullDevice());
    if (!file.isEmpty())
        player.startDetached();
}

} // namespace

Result<void> inhibitIdleness() {
    auto call = QDBusMessage::createMethodCall(u"org.freedesktop.login1"_s, u"/org/freedesktop/login1"_s,
                                               u"org.freedesktop.login1.Manager"_s, u"Inhibit"_s);
    call << u"idle"_s << u"Cere"_s << u"An agent is working"_s << u"block"_s;
    const QDBusReply<QDBusUnixFileDescriptor> lock = QDBusConnection::systemBus().call(call);
    if (!lock.isValid())
        return fail(ErrorCode::Unavailable,
                    u"Idle sleep could not be inhibited: "_s + lock.error().message());
    runUntilInputCloses();
    return {};
}

Result<void> Announcement::run(bool aloud) {
    constexpr int usualTime = -1;
    std::string line;
    std::getline(std::cin, line);
    const auto words = QJsonDocument::fromJson(QByteArray::fromStdString(line));
    const auto abilities =
        QDBusReply<QStringList>{m_bus.call(notificationCall(u"GetCapabilities"_s))}.value();
    const auto text = words[1].toString();
    const auto hints =
        aloud ? QVariantMap{{u"sound-name"_s, u"complete"_s}} : QVariantMap{{u"suppress-sound"_s, true}};

    m_bus.connect(notifications, notificationsPath, notifications, u"ActionInvoked"_s, this,
                  SLOT(invoked(uint)));
    m_bus.connect(notifications, notificationsPath, notifications, u"NotificationClosed"_s, this,
                  SLOT(closed(uint)));
    const QDBusReply<uint> shown = m_bus.call(
        notificationCall(u"Notify"_s) << u"Cere"_s << 0U << u"cere"_s << words[0].toString()
                                      << (abilities.contains("body-markup"_L1) ? text.toHtmlEscaped() : text)
                                      << QStringList{u"default"_s, u"Open"_s} << hints << usualTime);
    if (!shown.isValid())
        return fail(ErrorCode::Unavailable, u"No notification could be shown: "_s + shown.error().message());
    m_id = shown.value();
    if (aloud && !abilities.contains("sound"_L1))
        playSound();
    runUntilInputCloses();
    m_bus.call(notificationCall(u"CloseNotification"_s) << m_id);
    return {};
}

void Announcement::invoked(uint id) const {
    if (id != m_id)
        return;
    std::cout << "open\n" << std::flush;
    QCoreApplication::exit();
}

void Announcement::closed(uint id) const {
    if (id == m_id)
        QCoreApplication::exit();
}

} // namespace cere::attention
