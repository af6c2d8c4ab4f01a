#include "broker/desktop/sound.h"

#include "base/paths.h"
#include "broker/desktop/programs.h"

#include <QRegularExpression>

namespace cere::desktop {
namespace {

using protocol::Player;

Task<Result<QString>> wpctl(QString command, QStringList values = {}) {
    return outputOf(locate("wpctl"_L1), QStringList{command, u"@DEFAULT_AUDIO_SINK@"_s} + values);
}

int preference(const Player& player) {
    if (player.service.section(u'.', 0, 0) == "spotify"_L1)
        return 0;
    return player.status == "Playing"_L1 ? 1 : player.status == "Paused"_L1 ? 2 : 3;
}

} // namespace

Task<Result<protocol::Volume>> volume() {
    static const QRegularExpression reading{uR"(Volume: (\d+\.\d+)( \[MUTED\])?)"_s};
    const auto said = co_await wpctl(u"get-volume"_s);
    if (!said)
        co_return fail(said.error());
    const auto match = reading.match(*said);
    if (!match.hasMatch())
        co_return fail(ErrorCode::Unavailable, u"There is no sound output."_s);
    co_return protocol::Volume{.percent = qRound(match.captured(1).toDouble() * 100),
                               .muted = match.hasCaptured(2)};
}

Task<Result<protocol::Volume>> setVolume(protocol::VolumeParams params) {
    if ((params.percent && params.change) || (!params.percent && !params.change && !params.muted))
        co_return fail(ErrorCode::InvalidParams, u"Give either percent or change, or muted."_s);
    Result<QString> done;
    if (params.percent) {
        done = co_await wpctl(u"set-volume"_s, {QString::number(params.percent->value) + u'%'});
    } else if (params.change) {
        const auto step =
            QString::number(std::abs(params.change->value)) + (params.change->value < 0 ? "%-"_L1 : "%+"_L1);
        done = co_await wpctl(u"set-volume"_s, {step, u"--limit"_s, u"1"_s});
    }
    if (done && params.muted)
        done = co_await wpctl(u"set-mute"_s, {*params.muted ? u"1"_s : u"0"_s});
    co_return done ? co_await volume() : fail(done.error());
}

Task<Result<QList<Player>>> players() {
    const auto said = co_await outputOf(paths::siblingProgram(u"cere-bus"_s), {u"players"_s});
    const auto parsed = said ? json::parse(said->toUtf8()) : fail(said.error());
    auto found = parsed ? json::read<QList<Player>>(*parsed, u"players"_s) : fail(parsed.error());
    if (found)
        std::ranges::sort(*found, {},
                          [](const Player& each) { return std::pair{preference(each), each.service}; });
    co_return found;
}

Task<Result<Player>> targetOf(protocol::MediaParams params) {
    const auto all = co_await players();
    if (!all)
        co_return fail(all.error());
    const auto target =
        params.player ? std::ranges::find(*all, params.player->value.trimmed(), &Player::id) : all->begin();
    if (target == all->end()) {
        co_return fail(ErrorCode::NotFound, params.player ? u"That player has closed. Nothing was pressed."_s
                                                          : u"No media player is open."_s);
    }
    if (!target->actions.contains(params.action))
        co_return fail(ErrorCode::Unavailable,
                       u"%1 does not offer “%2” now."_s.arg(target->name, json::nameOf(params.action)));
    co_return *target;
}

Task<Result<void>> press(Player player, protocol::MediaAction action) {
    const auto said = co_await outputOf(paths::siblingProgram(u"cere-bus"_s),
                                        {u"press"_s, player.id, json::nameOf(action)});
    co_return said ? Result<void>{} : fail(said.error());
}

} // namespace cere::desktop
