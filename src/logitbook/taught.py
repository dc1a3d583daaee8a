"""Every function that the book teaches, behind the checks on its inputs.

The modules that they come from hold the same code without the checks. The chapters show that
code, or its twin in `plain`.
"""

from logitbook import (
    curves,
    descent,
    diagnostics,
    features,
    heart,
    inference,
    interpretation,
    logistic,
    losses,
    measures,
    multiclass,
    newton,
    perceptron,
    resampling,
    sgd,
    spam,
)
from logitbook.core.validation import checked

curve = checked(curves.curve)
squared_error = checked(curves.squared_error)
error_surface = checked(curves.error_surface)

forward_difference = checked(descent.forward_difference)
central_difference = checked(descent.central_difference)
exact_slope = checked(descent.exact_slope)
slopes = checked(descent.slopes)
descent_step = checked(descent.descent_step)
descend = checked(descent.descend)

visiting_order = checked(perceptron.visiting_order)
perceptron_update = checked(perceptron.perceptron_update)
train_perceptron = checked(perceptron.train_perceptron)

sigmoid = checked(logistic.sigmoid)
cross_entropy = checked(logistic.cross_entropy)
cross_entropy_gradient = checked(logistic.cross_entropy_gradient)
count_wrong = checked(logistic.count_wrong)
sgd_update = checked(sgd.sgd_update)
train_sgd = checked(sgd.train_sgd)

squared_loss = checked(losses.squared_loss)
squared_loss_gradient = checked(losses.squared_loss_gradient)
gradient_descent = checked(losses.gradient_descent)
penalised_loss = checked(losses.penalised_loss)
penalised_gradient = checked(losses.penalised_gradient)

with_bias = checked(features.with_bias)
standardise = checked(features.standardise)
powers = checked(features.powers)
split = checked(features.split)

confusion = checked(measures.confusion)
precision_recall = checked(measures.precision_recall)
roc = checked(measures.roc)
area_under_roc = checked(measures.area_under_roc)

distinct_rows = checked(spam.distinct_rows)
spam_features = checked(spam.spam_features)
measure_mail = checked(spam.measure_mail)

hessian = checked(newton.hessian)
newton_step = checked(newton.newton_step)
newton_fit = checked(newton.newton_fit)
standard_errors = checked(newton.standard_errors)

p_value = checked(inference.p_value)
deviance = checked(inference.deviance)
aic = checked(inference.aic)
likelihood_ratio_test = checked(inference.likelihood_ratio_test)
profile_interval = checked(inference.profile_interval)

softmax = checked(multiclass.softmax)
softmax_loss = checked(multiclass.softmax_loss)
softmax_gradient = checked(multiclass.softmax_gradient)

log_odds = checked(interpretation.log_odds)
average_probability = checked(interpretation.average_probability)
indicators = checked(interpretation.indicators)

bootstrap = checked(resampling.bootstrap)
held_out_scores = checked(resampling.held_out_scores)
point_losses = checked(resampling.point_losses)

binned = checked(diagnostics.binned)
linear_spline = checked(diagnostics.linear_spline)
l1_fit = checked(diagnostics.l1_fit)

heart_features = checked(heart.heart_features)
