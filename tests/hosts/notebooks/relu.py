# %%
import mixture_density as md
import torch
from torch import distributions, nn

torch.manual_seed(1)
t = torch.rand(3000, 1)
x = t + 0.3 * torch.sin(2 * torch.pi * t) + 0.2 * torch.rand(3000, 1) - 0.1
net = nn.Sequential(nn.Linear(1, 32), nn.ReLU(), nn.Linear(32, 32), nn.ReLU(), nn.Linear(32, 12))


def predict(x):
    logits, mu, log_sigma = net((torch.as_tensor(x, dtype=torch.float32) - 0.5) / 0.2).chunk(3, dim=1)
    normal = distributions.Normal(mu, log_sigma.exp())
    return distributions.MixtureSameFamily(distributions.Categorical(logits=logits), normal)


figure = md.figure(x=x.numpy(), t=t.numpy(), predict=predict)
figure  # noqa: B018

# %%
adam = torch.optim.Adam(net.parameters(), lr=0.005)
for step in range(1, 801):
    adam.zero_grad()
    (-predict(x).log_prob(t[:, 0]).mean()).backward()
    adam.step()
    if step % 100 == 0:
        figure.predict = predict
print(-predict(x).log_prob(t[:, 0]).mean().item())

# %%
md.figure(x=x.numpy(), t=t.numpy(), predict=predict)
