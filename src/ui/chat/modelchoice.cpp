#include "ui/chat/modelchoice.h"

namespace cere::ui {
namespace {

/// The value of the picker's entry for typing. No model's id may start with a hyphen.
constexpr auto typingEntry = "-"_L1;

} // namespace

ModelChoice::ModelChoice(ProviderStore& providers) : m_providers(providers) {
    connect(&providers, &ProviderStore::changed, this, &ModelChoice::changed);
}

void ModelChoice::show(const protocol::Conversation& conversation) {
    const auto shown = std::tie(m_provider, m_model, m_effort);
    if (shown == std::tie(conversation.provider, conversation.model, conversation.effort))
        return;
    m_provider = conversation.provider;
    m_model = conversation.model;
    m_effort = conversation.effort;
    m_typing = false;
    emit changed();
}

protocol::ModelInfo ModelChoice::infoOf(const QString& model) const {
    const auto status = m_providers.find(m_provider).status;
    const auto known = std::ranges::find(status.models, model.isEmpty() ? status.defaultModel : model,
                                         &protocol::ModelInfo::id);
    return known == status.models.end() ? protocol::ModelInfo{.id = model, .label = model} : *known;
}

bool ModelChoice::lacksDefault() const {
    const auto provider = m_providers.find(m_provider);
    return provider.kind == protocol::ProviderKind::Api && provider.status.defaultModel.isEmpty();
}

QVariantList ModelChoice::models() const {
    auto options = m_providers.modelOptions(m_provider);
    if (m_providers.find(m_provider).kind == protocol::ProviderKind::Api)
        options.insert(1, pickerOption(typingEntry, tr("Type a model's id…")));
    return lacksDefault() ? options.sliced(1) : options;
}

QString ModelChoice::modelLabel() const {
    if (m_model.isEmpty() && lacksDefault())
        return tr("Choose a model");
    const auto info = infoOf(m_model);
    const auto label = m_model.isEmpty() ? tr("Default model") : info.label;
    return info.cloud ? tr("%1 · Cloud").arg(label) : label;
}

QString ModelChoice::effortLabel() const {
    return m_effort.isEmpty() ? tr("Default effort") : tr("Effort: %1").arg(m_effort);
}

QVariantList ModelChoice::efforts() const {
    QVariantList options;
    for (const auto& effort : infoOf(m_model).efforts)
        options.append(pickerOption(effort, effort));
    if (!options.isEmpty() || !m_effort.isEmpty())
        options.prepend(pickerOption({}, tr("Default effort")));
    return options;
}

void ModelChoice::pickModel(const QString& model) {
    if (model == typingEntry) {
        m_typing = true;
        emit changed();
        return;
    }
    emit picked(model, infoOf(model).efforts.contains(m_effort) ? m_effort : QString{});
}

void ModelChoice::endTyping(const QString& id) {
    if (!std::exchange(m_typing, false))
        return;
    emit changed();
    if (!id.trimmed().isEmpty())
        pickModel(id.trimmed());
}

void ModelChoice::prepare() {
    if (m_providers.find(m_provider).status.readiness != protocol::Readiness::Ready)
        m_providers.check(m_provider);
}

} // namespace cere::ui
