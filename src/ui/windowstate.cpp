#include "ui/windowstate.h"

#include "base/paths.h"
#include "protocol/companionsettings.h"

namespace cere::ui {
namespace {

constexpr auto conversationKey = "chat/conversation"_L1;

QString iniKeyOf(QString key) {
    return key.replace(u'.', u'/');
}

std::optional<Qt::Edge> edgeNamed(const QString& name) {
    static const QHash<QString, std::optional<Qt::Edge>> edges{{u"left"_s, Qt::LeftEdge},
                                                               {u"right"_s, Qt::RightEdge},
                                                               {u"top"_s, Qt::TopEdge},
                                                               {u"bottom"_s, Qt::BottomEdge}};
    return edges.value(name);
}

} // namespace

WindowState::WindowState() : m_file(paths::stateDirectory() + "/windows.ini"_L1, QSettings::IniFormat) {}

QJsonValue WindowState::copyOf(const settings::AnySetting& setting) const {
    const auto text = m_file.value(iniKeyOf(setting.key())).toString();
    return text.isEmpty() ? setting.defaultValue() : setting.accept(text).value_or(setting.defaultValue());
}

Pet::Manner WindowState::manner() const {
    return {.size = copyOf(settings::petSize).toInt(),
            .quiet = copyOf(settings::petQuiet).toBool(),
            .reducedMotion = copyOf(settings::petReducedMotion).toBool(),
            .onTop = copyOf(settings::petOnTop).toBool(),
            .roams = copyOf(settings::petRoams).toBool(),
            .dock = edgeNamed(copyOf(settings::petDock).toString()),
            .temperament = {.profile = copyOf(settings::motionProfile).toString(),
                            .energy = copyOf(settings::motionEnergy).toInt(),
                            .intensity = copyOf(settings::motionIntensity).toInt()}};
}

void WindowState::copySettings(const SettingStore& store) {
    using namespace settings;
    for (const auto& setting :
         std::initializer_list<AnySetting>{petSize, petQuiet, petReducedMotion, petOnTop, petRoams, petDock,
                                           motionProfile, motionEnergy, motionIntensity}) {
        const auto known =
            std::ranges::find(store.all(), QString{setting.key()}, &protocol::SettingInfo::key);
        if (known != store.all().end() && known->value != copyOf(setting))
            m_file.setValue(iniKeyOf(known->key), known->value.toVariant());
    }
}

QString WindowState::conversation() const {
    return m_file.value(conversationKey).toString();
}

void WindowState::setConversation(const QString& conversation) {
    if (conversation != this->conversation())
        m_file.setValue(conversationKey, conversation);
}

} // namespace cere::ui
