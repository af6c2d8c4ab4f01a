#include "ui/windowstate.h"

#include "base/paths.h"
#include "protocol/companionsettings.h"

namespace cere::ui {
namespace {

constexpr auto positionKey = "pet/position"_L1;
constexpr auto sizeKey = "pet/size"_L1;
constexpr auto quietKey = "pet/quiet"_L1;
constexpr auto reducedMotionKey = "pet/reducedMotion"_L1;
constexpr auto conversationKey = "chat/conversation"_L1;

} // namespace

WindowState::WindowState() : m_file(paths::stateDirectory() + "/windows.ini"_L1, QSettings::IniFormat) {}

std::optional<QPoint> WindowState::position() const {
    return m_file.contains(positionKey) ? std::optional{m_file.value(positionKey).toPoint()} : std::nullopt;
}

void WindowState::setPosition(QPoint position) {
    m_file.setValue(positionKey, position);
}

Pet::Manner WindowState::manner() const {
    const settings::AnySetting size{settings::petSize};
    return {.size = size.accept(m_file.value(sizeKey).toString()).value_or(size.defaultValue()).toInt(),
            .quiet = m_file.value(quietKey).toBool(),
            .reducedMotion = m_file.value(reducedMotionKey).toBool()};
}

void WindowState::setManner(const Pet::Manner& manner) {
    if (manner == this->manner())
        return;
    m_file.setValue(sizeKey, manner.size);
    m_file.setValue(quietKey, manner.quiet);
    m_file.setValue(reducedMotionKey, manner.reducedMotion);
}

QString WindowState::conversation() const {
    return m_file.value(conversationKey).toString();
}

void WindowState::setConversation(const QString& conversation) {
    if (conversation != this->conversation())
        m_file.setValue(conversationKey, conversation);
}

} // namespace cere::ui
