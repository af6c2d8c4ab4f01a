// cere-bus players | watch | press PLAYER ACTION | notify TITLE TEXT | announce aloud|quietly | inhibit
//
// The broker's errands on the session bus. They have a program of their own so that the broker holds no
// D-Bus library, thread or connection.

#include "bus/attention.h"
#include "bus/mpris.h"

#include <QDBusError>
#include <QDBusMessage>

#include <cstdio>
#include <span>

namespace cere {
namespace {

Result<void> notify(const QDBusConnection& bus, const QString& title, const QString& text) {
    constexpr int untilDismissed = 0;
    const auto service = u"org.freedesktop.Notifications"_s;
    auto call =
        QDBusMessage::createMethodCall(service, u"/org/freedesktop/Notifications"_s, service, u"Notify"_s);
    call << u"Cere"_s << 0U << u"cere"_s << title << text.toHtmlEscaped() << QStringList{}
         << QVariantMap{{u"sound-name"_s, u"alarm-clock-elapsed"_s}} << untilDismissed;
    if (const QDBusError error{bus.call(call)}; error.isValid())
        return fail(ErrorCode::Unavailable, u"No notification could be shown: "_s + error.message());
    return {};
}

Result<void> runErrand(const QStringList& words) {
    if (words.value(0) == "inhibit"_L1)
        return attention::inhibitIdleness();
    const auto bus = QDBusConnection::sessionBus();
    if (!bus.isConnected())
        return fail(ErrorCode::Unavailable, u"Cere cannot reach the session bus (D-Bus)."_s);
    const auto errand = words.value(0);
    if (errand == "players"_L1) {
        std::puts(json::serialise(json::write(mpris::players(bus))).constData());
        return {};
    }
    if (errand == "watch"_L1) {
        const mpris::Watcher watcher{bus};
        QCoreApplication::exec();
        return {};
    }
    if (const auto action = json::enumNamed<protocol::MediaAction>(words.value(2));
        errand == "press"_L1 && action)
        return mpris::press(bus, words[1], *action);
    if (errand == "announce"_L1)
        return attention::Announcement{bus}.run(words.value(1) == "aloud"_L1);
    if (errand == "notify"_L1 && words.size() == 3)
        return notify(bus, words[1], words[2]);
    return fail(ErrorCode::InvalidParams,
                u"Usage: cere-bus players | watch | press PLAYER ACTION | notify TITLE TEXT | "
                "announce aloud|quietly | inhibit"_s);
}

} // namespace
} // namespace cere

int main(int argc, char** argv) {
    // Qt would take a title such as "-qmljsdebugger" for an option of its own.
    int nameOnly = 1;
    const QCoreApplication application{nameOnly, argv};
    QStringList words;
    for (const char* word : std::span{argv, static_cast<size_t>(argc)}.subspan(1))
        words.append(QString::fromUtf8(word));
    const auto outcome = cere::runErrand(words);
    if (!outcome)
        std::fputs(qUtf8Printable(outcome.error().message), stderr);
    return outcome ? 0 : 1;
}
