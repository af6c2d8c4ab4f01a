#include "ui/chat/contextview.h"

#include "base/paths.h"

namespace cere::ui {

using protocol::ProviderKind;

ContextView::ContextView() {
    connect(this, &ContextView::chatChanged, this, [this] {
        connect(m_chat, &ChatSession::changed, this, &ContextView::changed);
        connect(m_chat->draft(), &Draft::filesChanged, this, &ContextView::changed);
        emit changed();
    });
}

QString ContextView::destination() const {
    const auto provider = m_chat->provider();
    if (provider.id.isEmpty())
        return tr("No provider is chosen yet");
    if (provider.kind == ProviderKind::Agent)
        return tr("%1, which sends it on to its own service").arg(provider.name);
    const auto chosen =
        m_chat->conversation().model.isEmpty() ? provider.status.defaultModel : m_chat->conversation().model;
    const auto model = std::ranges::find(provider.status.models, chosen, &protocol::ModelInfo::id);
    const auto place = provider.status.location.isEmpty()
                           ? provider.name
                           : tr("%1, at %2").arg(provider.name, provider.status.location);
    return model != provider.status.models.end() && model->cloud
               ? tr("%1, which passes it on to a cloud model").arg(place)
               : place;
}

QString ContextView::draftSize() const {
    constexpr qint64 bytesToAToken = 4;
    auto bytes = static_cast<qint64>(m_chat->draft()->text().toUtf8().size());
    int images = 0;
    for (const auto& attachment : m_chat->draft()->attachments()) {
        images += attachment.isImage() ? 1 : 0;
        bytes += attachment.isImage() ? 0 : attachment.size;
    }
    if (bytes == 0 && images == 0)
        return tr("Nothing yet");
    const auto text = tr("About %L1 tokens").arg((bytes + bytesToAToken - 1) / bytesToAToken);
    return images == 0   ? text
           : images == 1 ? tr("%1, and an image").arg(text)
                         : tr("%1, and %2 images").arg(text).arg(images);
}

QVariantList ContextView::facts() const {
    QVariantList facts;
    if (m_chat == nullptr)
        return facts;
    const auto add = [&](const QString& label, const QString& value) {
        if (!value.isEmpty())
            facts.append(QVariantMap{{u"label"_s, label}, {u"value"_s, value}});
    };
    const auto& conversation = m_chat->conversation();
    const auto& usage = conversation.usage;
    add(tr("Goes to"), destination());
    add(tr("Model"), m_chat->modelChoice()->modelLabel());
    add(tr("Project"), paths::abbreviateHome(conversation.project));
    add(tr("Kept"), conversation.temporary ? tr("In memory, until you discard it or Cere quits") : QString{});
    add(tr("This message"), draftSize());
    if (usage.context > 0) {
        add(tr("Context"), usage.contextLimit > 0
                               ? tr("%L1 of %L2 tokens").arg(usage.context).arg(usage.contextLimit)
                               : tr("%L1 tokens").arg(usage.context));
    }
    if (usage.input + usage.output > 0)
        add(tr("Used so far"), tr("%L1 tokens in, %L2 out").arg(usage.input).arg(usage.output));
    return facts;
}

QString ContextView::caveat() const {
    if (m_chat == nullptr || m_chat->provider().id.isEmpty())
        return {};
    return m_chat->provider().kind == ProviderKind::Agent
               ? tr("The agent also has its own history and reads the project's files, which Cere cannot "
                    "measure.")
               : tr("Earlier messages go too, as many as fit.");
}

} // namespace cere::ui
