#pragma once

#include "protocol/companionsettings.h"
#include "ui/link/extensions.h"
#include "ui/link/settingstore.h"

namespace cere::ui {

/// The pet's settings, as her menu and her cards in Settings offer them.
class PetOptions : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("There is one, made at start")
    Q_PROPERTY(bool changeable READ isChangeable NOTIFY changed)
    Q_PROPERTY(int size READ size NOTIFY changed)
    Q_PROPERTY(bool canShrink READ canShrink NOTIFY changed)
    Q_PROPERTY(bool canGrow READ canGrow NOTIFY changed)
    Q_PROPERTY(bool quiet READ isQuiet NOTIFY changed)
    Q_PROPERTY(bool reducedMotion READ hasReducedMotion NOTIFY changed)
    Q_PROPERTY(bool onTop READ isOnTop NOTIFY changed)
    Q_PROPERTY(bool roams READ roams NOTIFY changed)
    Q_PROPERTY(bool canRoam MEMBER m_canRoam NOTIFY changed)
    Q_PROPERTY(QString dock READ dock NOTIFY changed)
    Q_PROPERTY(QString profile READ profile NOTIFY changed)
    Q_PROPERTY(int intensity READ intensity NOTIFY changed)
    Q_PROPERTY(bool hasOtherMonitors READ hasOtherMonitors NOTIFY changed)
public:
    PetOptions(BrokerLink& link, const SettingStore& store);

    /// The broker keeps them, so they cannot change without it.
    bool isChangeable() const { return m_link.isResponding(); }
    int size() const { return static_cast<int>(m_store.get(settings::petSize)); }
    bool canShrink() const { return size() > settings::petSize.spec.min; }
    bool canGrow() const { return size() < settings::petSize.spec.max; }
    bool isQuiet() const { return m_store.get(settings::petQuiet); }
    bool hasReducedMotion() const { return m_store.get(settings::petReducedMotion); }
    bool isOnTop() const { return m_store.get(settings::petOnTop); }
    bool roams() const { return m_canRoam && m_store.get(settings::petRoams); }
    QString dock() const { return m_store.get(settings::petDock); }
    QString profile() const { return m_store.get(settings::motionProfile); }
    int intensity() const { return static_cast<int>(m_store.get(settings::motionIntensity)); }
    static bool hasOtherMonitors();

    /// Whether this desktop says where the pointer is.
    void setCanRoam(bool canRoam) { m_canRoam = canRoam; }

    Q_INVOKABLE void resize(int steps);
    Q_INVOKABLE void toggleQuiet() { set(settings::petQuiet, !isQuiet()); }
    Q_INVOKABLE void toggleReducedMotion() { set(settings::petReducedMotion, !hasReducedMotion()); }
    Q_INVOKABLE void toggleOnTop() { set(settings::petOnTop, !isOnTop()); }
    Q_INVOKABLE void toggleRoaming() { set(settings::petRoams, !roams()); }
    Q_INVOKABLE void chooseDock(const QString& dock) { set(settings::petDock, dock); }
    Q_INVOKABLE void chooseProfile(const QString& profile) { set(settings::motionProfile, profile); }

signals:
    void changed();
    void homeRequested(bool onNextMonitor);

private:
    void set(const settings::AnySetting& setting, const QJsonValue& value);

    BrokerLink& m_link;
    const SettingStore& m_store;
    bool m_canRoam = false;
};

void mountPetOptions(Extensions& extensions, PetOptions& options);

} // namespace cere::ui
