#include "bus/mpris.h"

#include "base/text.h"

#include <QDBusArgument>
#include <QDBusConnectionInterface>
#include <QDBusPendingReply>
#include <QDBusServiceWatcher>

#include <cstdio>

namespace cere::mpris {
namespace {

using protocol::MediaAction;

constexpr auto prefix = "org.mpris.MediaPlayer2."_L1;
constexpr auto objectPath = "/org/mpris/MediaPlayer2"_L1;
constexpr auto rootInterface = "org.mpris.MediaPlayer2"_L1;
constexpr auto playerInterface = "org.mpris.MediaPlayer2.Player"_L1;
constexpr auto propertiesInterface = "org.freedesktop.DBus.Properties"_L1;
constexpr int queryMilliseconds = 700;
constexpr int pressMilliseconds = 3000;

struct Button {
    MediaAction action;
    QLatin1StringView method;
    QLatin1StringView capability;
};

constexpr std::array buttons{Button{MediaAction::Play, "Play"_L1, "CanPlay"_L1},
                             Button{MediaAction::Pause, "Pause"_L1, "CanPause"_L1},
                             Button{MediaAction::Toggle, "PlayPause"_L1, "CanPause"_L1},
                             Button{MediaAction::Next, "Next"_L1, "CanGoNext"_L1},
                             Button{MediaAction::Previous, "Previous"_L1, "CanGoPrevious"_L1}};

struct Inquiry {
    QString owner;
    QString service;
    QDBusPendingReply<QVariantMap> root;
    QDBusPendingReply<QVariantMap> player;
};

QDBusPendingCall propertiesOf(const QDBusConnection& bus, const QString& owner, const QString& interface) {
    auto call = QDBusMessage::createMethodCall(owner, objectPath, propertiesInterface, u"GetAll"_s);
    return bus.asyncCall(call << interface, queryMilliseconds);
}

QString oneLine(const QString& text) {
    return text::elided(text.simplified(), 200);
}

protocol::Player describe(const Inquiry& answered) {
    const auto state = answered.player.value();
    const auto track = qdbus_cast<QVariantMap>(state[u"Metadata"_s]);
    const auto identity =
        answered.root.isError() ? QString{} : answered.root.value()[u"Identity"_s].toString();
    protocol::Player player{.id = answered.owner,
                            .service = answered.service,
                            .name =
                                oneLine(identity.isEmpty() ? answered.service.section(u'.', 0, 0) : identity),
                            .status = oneLine(state[u"PlaybackStatus"_s].toString()),
                            .title = oneLine(track[u"xesam:title"_s].toString()),
                            .artist = oneLine(track[u"xesam:artist"_s].toStringList().join(", "_L1))};
    for (const auto& button : buttons) {
        if (state.value(u"CanControl"_s, true).toBool() && state[button.capability].toBool())
            player.actions.append(button.action);
    }
    return player;
}

} // namespace

QList<protocol::Player> players(const QDBusConnection& bus) {
    auto names = bus.interface()->registeredServiceNames().value();
    names.sort();
    // All are asked before any is awaited, so that stuck players cost one timeout between them.
    QList<Inquiry> inquiries;
    for (const auto& name : std::as_const(names)) {
        // playerctld stands for whichever player was last active, so a press could not be pinned to it.
        if (!name.startsWith(prefix) || name == prefix + "playerctld"_L1)
            continue;
        const auto owner = bus.interface()->serviceOwner(name).value();
        if (!owner.isEmpty() && std::ranges::find(inquiries, owner, &Inquiry::owner) == inquiries.end()) {
            inquiries.append({.owner = owner,
                              .service = name.sliced(prefix.size()),
                              .root = propertiesOf(bus, owner, rootInterface),
                              .player = propertiesOf(bus, owner, playerInterface)});
        }
    }
    QList<protocol::Player> found;
    for (auto& inquiry : inquiries) {
        inquiry.root.waitForFinished();
        inquiry.player.waitForFinished();
        if (!inquiry.player.isError())
            found.append(describe(inquiry));
    }
    return found;
}

Result<void> press(const QDBusConnection& bus, const QString& player, MediaAction action) {
    const auto method = std::ranges::find(buttons, action, &Button::action)->method;
    auto call = QDBusMessage::createMethodCall(player, objectPath, playerInterface, method);
    call.setAutoStartService(false);
    const QDBusError error{bus.call(call, QDBus::Block, pressMilliseconds)};
    if (!error.isValid())
        return {};
    if (error.type() == QDBusError::ServiceUnknown || error.name().endsWith("NameHasNoOwner"_L1))
        return fail(ErrorCode::NotFound, u"That player has closed. Nothing was pressed."_s);
    return fail(ErrorCode::Unavailable, u"The player did not take that: "_s + oneLine(error.message()));
}

Watcher::Watcher(QDBusConnection bus) {
    bus.connect({}, objectPath, propertiesInterface, u"PropertiesChanged"_s, this, SLOT(report()));
    const auto* names =
        new QDBusServiceWatcher{rootInterface + u'*', bus, QDBusServiceWatcher::WatchForOwnerChange, this};
    connect(names, &QDBusServiceWatcher::serviceOwnerChanged, this, &Watcher::report);
    report(); // Covers what changed while this was starting.
}

void Watcher::report() {
    std::puts("");
    std::fflush(stdout);
}

} // namespace cere::mpris
