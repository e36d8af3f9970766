"""A Flax network learns, with Optax, which way the stripes of a noisy image run.

It needs `pip install flax optax`. odsc compiles all of it: the first weights, the images, each step and the exam.
"""

from __future__ import annotations

from typing import Any

import flax.linen as nn
import jax
import jax.numpy as jnp
import optax

import odsc.jax

Array = Any
State = tuple[Any, Any]  # the weights, and what the optimizer remembers

DIRECTIONS, SIDE, BATCH, STEPS = 8, 12, 64, 200


class Classifier(nn.Module):
    @nn.compact
    def __call__(self, images: Array, is_training: bool = False) -> Array:
        x = nn.relu(nn.Conv(16, (3, 3))(images))
        x = nn.max_pool(x, (2, 2), strides=(2, 2))  # type: ignore[no-untyped-call]
        x = nn.relu(nn.Dense(64)(x.reshape(len(x), -1)))
        return nn.Dense(DIRECTIONS)(nn.Dropout(0.1, deterministic=not is_training)(x))


model = Classifier()
optimizer = optax.adamw(3e-3)


def stripes(key: Array) -> tuple[Array, Array]:
    """A batch of images, and the direction of each."""
    label_key, phase_key, noise_key = jax.random.split(key, 3)
    labels = jax.random.randint(label_key, BATCH, 0, DIRECTIONS)
    angles = labels[:, None, None] * jnp.pi / DIRECTIONS
    rows, columns = jnp.indices((SIDE, SIDE))
    phases = jax.random.uniform(phase_key, (BATCH, 1, 1), maxval=2 * jnp.pi)
    images = jnp.sin(rows * jnp.cos(angles) + columns * jnp.sin(angles) + phases)
    return (images + jax.random.normal(noise_key, images.shape))[..., None], labels


@odsc.jax.jit
def initialize(key: Array) -> State:
    weights = model.init(key, jnp.zeros((1, SIDE, SIDE, 1)))
    return weights, optimizer.init(weights)


@odsc.jax.jit
def train_step(state: State, key: Array) -> tuple[State, Array]:
    weights, moments = state
    image_key, dropout_key = jax.random.split(key)
    images, labels = stripes(image_key)

    def loss_of(weights: Any) -> Array:
        logits = model.apply(weights, images, is_training=True, rngs={"dropout": dropout_key})
        return optax.softmax_cross_entropy_with_integer_labels(logits, labels).mean()

    loss, gradients = jax.value_and_grad(loss_of)(weights)
    updates, moments = optimizer.update(gradients, moments, weights)
    return (optax.apply_updates(weights, updates), moments), loss


@odsc.jax.jit
def accuracy(weights: Any, key: Array) -> Array:
    images, labels = stripes(key)
    return jnp.mean(jnp.argmax(model.apply(weights, images), axis=1) == labels)


def main() -> None:
    weight_key, exam_key, *step_keys = jax.random.split(jax.random.key(0), 2 + STEPS)
    state = initialize(weight_key)
    for step, key in enumerate(step_keys):
        state, loss = train_step(state, key)
        if step % 25 == 0:
            print(f"step {step:3}: loss {loss:.3f}")
    print(f"accuracy on new images: {accuracy(state[0], exam_key):.0%}")


if __name__ == "__main__":
    main()
