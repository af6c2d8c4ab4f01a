#pragma once

#include "protocol/desk.h"
#include "ui/deskpage/cardview.h"

namespace cere::ui {

class VolumeView : public cere::ui::CardView {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Provided by the Desktop page")
    Q_PROPERTY(int percent READ percent NOTIFY changed)
    Q_PROPERTY(bool muted READ isMuted NOTIFY changed)
public:
    explicit VolumeView(BrokerLink& link);

    int percent() const { return static_cast<int>(m_wanted.value_or(m_volume.percent)); }
    bool isMuted() const { return m_volume.muted; }

    void refresh() override;
    /// While a drag outruns the broker, only its latest level is sent.
    Q_INVOKABLE void setPercent(int percent);
    Q_INVOKABLE void toggleMute();

private:
    void send(const protocol::VolumeParams& params);

    protocol::Volume m_volume;
    std::optional<qint64> m_wanted;
};

class MediaView : public cere::ui::CardView {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Provided by the Desktop page")
    /// The id of the player that is shown. Empty if there is none.
    Q_PROPERTY(QString player READ player NOTIFY changed)
    Q_PROPERTY(QString title READ title NOTIFY changed)
    Q_PROPERTY(QString note READ note NOTIFY changed)
    Q_PROPERTY(bool playing READ isPlaying NOTIFY changed)
    Q_PROPERTY(bool canGoBack READ canGoBack NOTIFY changed)
    Q_PROPERTY(bool canToggle READ canToggle NOTIFY changed)
    Q_PROPERTY(bool canGoOn READ canGoOn NOTIFY changed)
public:
    explicit MediaView(BrokerLink& link);

    QString player() const { return target().id; }
    QString title() const;
    QString note() const;
    bool isPlaying() const { return target().status == "Playing"_L1; }
    bool canGoBack() const { return target().actions.contains(protocol::MediaAction::Previous); }
    bool canToggle() const;
    bool canGoOn() const { return target().actions.contains(protocol::MediaAction::Next); }

    void refresh() override;
    /// `player` is the one that was shown when the button went down.
    Q_INVOKABLE void press(const QString& player, const QString& action);

private:
    protocol::Player target() const { return m_players.value(0); }
    bool hasRows() const override { return !m_players.isEmpty() && keeps(title(), note()); }

    QList<protocol::Player> m_players;
};

} // namespace cere::ui
