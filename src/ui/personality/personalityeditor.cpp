#include "ui/personality/personalityeditor.h"

#include "protocol/personasettings.h"

namespace cere::ui {

using settings::assistantName;
using settings::assistantPersonality;

PersonalityEditor::PersonalityEditor(BrokerLink& link, const SettingStore& settings, QObject* parent)
    : QObject(parent), m_link(link), m_settings(settings), m_base(saved()), m_draft(m_base) {
    connect(&settings, &SettingStore::changed, this, [this] {
        if (!m_saving && (!isEdited() || m_draft == saved()))
            discard();
        emit changed();
    });
}

PersonalityEditor::Persona PersonalityEditor::saved() const {
    return {.name = m_settings.get(assistantName), .personality = m_settings.get(assistantPersonality)};
}

bool PersonalityEditor::isUsual() const {
    return m_draft.personality == QString::fromUtf8(assistantPersonality.defaultValue);
}

void PersonalityEditor::edit(const QString& name, const QString& personality) {
    if (const Persona draft{.name = name, .personality = personality}; std::exchange(m_draft, draft) == draft)
        return;
    m_problem.clear();
    emit changed();
}

void PersonalityEditor::restoreDefault() {
    edit(m_draft.name, QString::fromUtf8(assistantPersonality.defaultValue));
}

void PersonalityEditor::discard() {
    m_base = m_draft = saved();
    m_problem.clear();
    emit changed();
}

Task<> PersonalityEditor::store() {
    if (m_saving || isConflicted())
        co_return;
    m_saving = true;
    const auto draft = m_draft;
    // The personality goes first, since only it can be too long.
    auto stored = co_await m_link.client().call(
        protocol::setSetting,
        {.key = QString::fromLatin1(assistantPersonality.spec.key), .value = draft.personality});
    if (stored)
        stored = co_await m_link.client().call(
            protocol::setSetting, {.key = QString::fromLatin1(assistantName.spec.key), .value = draft.name});
    m_saving = false;
    m_base = saved();
    if (stored && m_draft == draft)
        m_draft = m_base;
    m_problem = stored ? QString{} : stored.error().message;
    emit changed();
}

void mountPersonality(Extensions& extensions, BrokerLink& link, const SettingStore& settings) {
    // It lasts, so that a draft survives leaving the page.
    auto* editor = new PersonalityEditor{link, settings, &extensions};
    extensions.addSettingsCard(
        {.category = QString::fromUtf8(assistantName.spec.category),
         .section = QString::fromUtf8(assistantName.spec.section),
         .label = PersonalityEditor::tr("Name and personality"),
         .keywords = PersonalityEditor::tr("style tone neutral system prompt"),
         .replaces = {QString::fromLatin1(assistantName.spec.key),
                      QString::fromLatin1(assistantPersonality.spec.key)},
         .part = {u"Cere/Personality/PersonalityCard"_s, [editor](QObject*) { return editor; }}});
}

} // namespace cere::ui
