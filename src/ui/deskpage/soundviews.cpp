#include "ui/deskpage/soundviews.h"

namespace cere::ui {

VolumeView::VolumeView(BrokerLink& link) : CardView(link, tr("volume sound audio mute unmute")) {}

void VolumeView::refresh() {
    client().call(protocol::getVolume, {}, this, storeIn(m_volume));
}

void VolumeView::setPercent(int percent) {
    if (!std::exchange(m_wanted, percent))
        send({.percent = {{percent}}});
    emit changed();
}

void VolumeView::toggleMute() {
    send({.muted = !m_volume.muted});
}

void VolumeView::send(const protocol::VolumeParams& params) {
    client().call(protocol::setVolume, params, this, [this, params](const Result<protocol::Volume>& volume) {
        m_volume = volume.value_or(m_volume);
        if (params.percent && volume && m_wanted && m_wanted != params.percent->value)
            send({.percent = {{*m_wanted}}});
        else if (params.percent)
            m_wanted.reset();
        reportFailure()(volume);
        emit changed();
    });
}

MediaView::MediaView(BrokerLink& link) : CardView(link, tr("media music play pause next previous track")) {}

void MediaView::refresh() {
    client().call(protocol::listPlayers, {}, this, storeIn(m_players));
}

QString MediaView::title() const {
    if (m_players.isEmpty())
        return tr("No media player is open");
    return target().title.isEmpty() ? target().name : target().title;
}

QString MediaView::note() const {
    if (m_players.isEmpty())
        return {};
    const auto status = isPlaying()                      ? tr("Playing in %1")
                        : target().status == "Paused"_L1 ? tr("Paused in %1")
                                                         : tr("Stopped in %1");
    return target().artist.isEmpty() ? status.arg(target().name)
                                     : u"%1 · %2"_s.arg(status.arg(target().name), target().artist);
}

bool MediaView::canToggle() const {
    return target().actions.contains(isPlaying() ? protocol::MediaAction::Pause
                                                 : protocol::MediaAction::Play);
}

void MediaView::press(const QString& player, const QString& action) {
    if (const auto known = json::enumNamed<protocol::MediaAction>(action))
        client().call(protocol::pressMedia, {.action = *known, .player = {{player}}}, this, reportFailure());
}

} // namespace cere::ui
