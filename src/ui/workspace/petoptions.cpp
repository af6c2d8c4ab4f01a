#include "ui/workspace/petoptions.h"

#include <QGuiApplication>

namespace cere::ui {

PetOptions::PetOptions(BrokerLink& link, const SettingStore& store) : m_link(link), m_store(store) {
    connect(&link, &BrokerLink::changed, this, &PetOptions::changed);
    connect(&store, &SettingStore::changed, this, &PetOptions::changed);
    for (const auto signal : {&QGuiApplication::screenAdded, &QGuiApplication::screenRemoved})
        connect(qGuiApp, signal, this, &PetOptions::changed, Qt::QueuedConnection);
}

bool PetOptions::hasOtherMonitors() {
    return QGuiApplication::screens().size() > 1;
}

void PetOptions::resize(int steps) {
    constexpr qint64 percentPerStep = 25;
    const auto& spec = settings::petSize.spec;
    set(settings::petSize, std::clamp(size() + (steps * percentPerStep), spec.min, spec.max));
}

void PetOptions::set(const settings::AnySetting& setting, const QJsonValue& value) {
    m_link.client().call(protocol::setSetting, {.key = setting.key(), .value = value});
}

void mountPetOptions(Extensions& extensions, PetOptions& options) {
    const auto view = [&options](QObject*) { return &options; };
    const auto text = [](const char* latin) { return QString::fromLatin1(latin); };
    const auto& roams = settings::petRoams.spec;
    const auto& profile = settings::motionProfile.spec;
    extensions.addSettingsCard({.category = text(profile.category),
                                .section = u"Previews"_s,
                                .label = PetOptions::tr("Motion previews"),
                                .keywords = PetOptions::tr("gesture clip animation wave blush"),
                                .leading = true,
                                .part = {u"Cere/Workspace/MotionCard"_s, view}});
    extensions.addSettingsCard({.category = text(profile.category),
                                .section = text(profile.section),
                                .label = text(profile.label),
                                .keywords = text(profile.help),
                                .replaces = {text(profile.key)},
                                .leading = true,
                                .part = {u"Cere/Workspace/IdleProfileCard"_s, view}});
    extensions.addSettingsCard({.category = text(roams.category),
                                .section = text(roams.section),
                                .label = PetOptions::tr("Roaming and docking"),
                                .keywords = PetOptions::tr("follow pointer mouse edge home monitor"),
                                .replaces = {text(roams.key), text(settings::petDock.spec.key)},
                                .part = {u"Cere/Workspace/PetPlaceCard"_s, view}});
}

} // namespace cere::ui
